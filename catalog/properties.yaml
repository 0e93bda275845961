# yaml-language-server: $schema=catalog.schema.json
toolset: node
runs: editor

tools:
  - name: update_node_property
    description: Set a node's property and return the value read back. Fails if the engine would not keep it.
    keywords: [set, change, value, position, color, text]
    listed: true
    annotations: [idempotent]
    readiness: write_scene
    undoable: true
    batchable: true
    params:
      node_path: {use: node_path}
      property_name: {use: property_name}
      property_value: {use: property_value}
    result:
      status: {use: status}
      node_path: string
      property_name: string
      old_value: variant
      new_value: variant
    example: {node_path: /root/Main/Player, property_name: position, property_value: {x: 64, y: 32}}

  - name: get_node_properties
    description: Read a node's properties, in the form that can be written back.
    keywords: [inspect, values]
    listed: true
    annotations: [read_only, idempotent]
    readiness: read_scene
    paged: properties
    params:
      node_path: {use: node_path}
      only_changed: {type: boolean, default: false, description: Leave out default values.}
    result:
      node_path: string
      node_type: string
      properties: map of variant
    example: {node_path: /root/Main/Player, only_changed: true}
