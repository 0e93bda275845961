func helper():
	pass
