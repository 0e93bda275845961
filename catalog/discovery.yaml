# yaml-language-server: $schema=catalog.schema.json
toolset: core
runs: server

tools:
  - name: call_tool
    description: Call any tool by name, listed or not.
    listed: true
    global: true
    passthrough: true
    annotations: [destructive, open_world]
    timeout: 60m
    params:
      name: {type: string, description: The tool.}
      arguments: {type: object, optional: true, description: Its arguments.}
    example: {name: redo}
