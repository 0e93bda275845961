toolset: garden
runs: editor
types:
  Dig: {fields: {}}
tools:
  - {name: select, description: x, annotations: [read_only]}
  - {name: signal, description: x, annotations: [read_only]}
  - {name: free, description: x, annotations: [read_only]}
  - {name: water.all, description: x, annotations: [read_only]}
  - {name: water_every_single_bed_of_the_garden_twice_before_noon, description: x, annotations: [read_only]}
  - name: dig
    description: x
    annotations: [read_only]
    params:
      match: {type: string, optional: true, description: x}
