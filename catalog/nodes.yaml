# yaml-language-server: $schema=catalog.schema.json
toolset: node
runs: editor

tools:
  - name: create_node
    description: Add a node to the open scene.
    keywords: [new, spawn, child]
    listed: true
    annotations: []
    readiness: write_scene
    undoable: true
    batchable: true
    params:
      parent_path: {type: node, description: "Parent node; . is the root."}
      node_type: {type: string, description: Engine class or script class_name.}
      node_name: {type: string, min: 1, description: Its name.}
      on_name_conflict: {type: string, enum: [error, rename, auto], default: error, description: If a sibling has the name.}
      properties: {type: map of variant, optional: true, description: Values to set on it.}
    result:
      status: {use: status}
      node_path: string
      node_type: string
    example: {parent_path: /root/Main, node_type: Sprite2D, node_name: Player, properties: {position: [64, 32]}}

  - name: delete_node
    description: Delete a node and its children.
    keywords: [remove]
    listed: true
    annotations: [destructive]
    readiness: write_scene
    undoable: true
    batchable: true
    params:
      node_path: {use: node_path}
    result:
      status: {use: status}
      deleted_node: string
    example: {node_path: /root/Main/Player}
