tools:
  - name: water
   description: x
