toolset: garden
runs: server
formats:
  plan: Bd
tools:
  - name: tend
    description: x
    annotations: [read_only]
    params:
      job: {type: string, optional: true, description: x}
      wait: {type: integer, optional: true, description: x}
    routing:
      by: [job, mode]
      spread: option
      rename: {wait: patience, wiat: timeout_ms}
      routes:
        look: {tool: photograph_bd}
        plant: {tool: plant_seed, rename: {bed: bed_pth}, max: {dept: 3}}
        plant deep: {tool: plant_seed}
        plant very deep: {tool: plant_seed}
        again: {tool: tend}
