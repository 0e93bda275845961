# yaml-language-server: $schema=catalog.schema.json
resources:
  - uri: godot://sessions
    description: The open editors and their session ids.
    tool: list_sessions
  - uri: godot://editor/state
    description: The open scene, the selection, and whether the game runs.
    tool: get_editor_state
  - uri: godot://scene/hierarchy
    description: The nodes of the open scene.
    tool: get_scene_tree
  - uri: godot://node/{path}/properties
    description: The properties of a node in the open scene, such as godot://node/Player/Sprite/properties.
    tool: get_node_properties
    arguments: {node_path: "{path}"}
