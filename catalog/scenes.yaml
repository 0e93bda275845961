# yaml-language-server: $schema=catalog.schema.json
toolset: scene
runs: editor

tools:
  - name: create_scene
    description: Create a scene file with one root node. Open it with open_scene.
    keywords: [new, level]
    listed: true
    annotations: []
    readiness: write
    params:
      scene_path: {use: scene_path, kind: target}
      root_node_type: {type: string, default: Node, description: Class of the root.}
      root_name: {type: string, optional: true, description: "Default: the file's name in PascalCase."}
    result:
      status: {use: status}
      scene_path: string
      root_node_type: string
      root_name: string
    example: {scene_path: "res://levels/main.tscn", root_node_type: Node2D}

  - name: open_scene
    description: Open a scene, or switch to its tab. Other tabs keep their unsaved edits.
    listed: true
    annotations: [idempotent]
    readiness: imported
    gate: focus
    timeout: 60s
    params:
      scene_path: {use: scene_path}
    result:
      status: {use: status}
      scene_path: string
      root_node_type: string
      verification_tip: {type: string, default: get_scene_tree shows its nodes.}
    example: {scene_path: "res://levels/main.tscn"}

  - name: save_scene
    description: Save the open scene.
    listed: true
    annotations: [idempotent]
    readiness: write_scene
    timeout: 60s
    params:
      file_path: {use: scene_path, kind: target, optional: true, description: Save under this new path.}
    result:
      status: {use: status}
      saved_path: string
      operation: {type: string, enum: [save, save_as]}
