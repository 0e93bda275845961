# yaml-language-server: $schema=catalog.schema.json
toolset: editor
runs: editor

tools:
  - name: get_editor_state
    description: What the editor shows now - the open scene, the selection, and whether the game runs.
    listed: true
    annotations: [read_only, idempotent]
    result:
      active_scene: {type: string, description: Name of the open scene's root; empty if there is none.}
      scene_path: string
      selected_nodes: list of string
      selected_count: integer
      editor_mode: {type: string, enum: [editor, playing]}
      headless: boolean
