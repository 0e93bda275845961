toolset: gardn
errors:
  WET: {description: x, hint: Call drain_bed first.}
readiness:
  never: {description: x, refuse: [paying]}
tools:
  - name: contradict
    description: x
    runs: editor
    annotations: [read_only, destructive]
    readiness: write
    undoable: true
  - name: unplaced
    description: x
    toolset: garden
    annotations: []
    batchable: true
    paged: nothing
    params:
      needed: {type: string, description: x}
