toolsets:
  garden: Tools of a small sample catalog.
shared:
  session_id: {type: string, optional: true, description: The editor.}
  timeout_ms: {type: integer, optional: true, description: Time to wait.}
  offset: {type: integer, default: 0, description: Entries to skip.}
  limit: {type: integer, optional: true, description: Most entries.}
  truncated: {type: boolean, optional: true}
  next_offset: {type: integer, optional: true}
errors:
  UNKNOWN_TOOL: {description: No such tool., hint: Call list_beds to begin.}
  DRY: {description: "No \"water\".\nNone at all.", hint: Wait for rain.}
states:
  playing: {description: The game runs., hint: Stop it.}
readiness:
  any: {description: Always.}
  write: {description: Changes., refuse: [playing]}
