toolset: garden
runs: editor
tool: []
tools:
  - name: water
    descripton: Water.
    annotations: [readonly]
    readiness: any
    listed: maybe
    params:
      litres: {type: number, description: How much, at most}
      litres: {type: number, description: Again.}
    example: {litres: 1}
  - name: plant_seed
    description: Taken.
    annotations: [read_only]
    timeout: soon
    aliases: [sow]
