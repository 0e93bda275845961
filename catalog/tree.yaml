# yaml-language-server: $schema=catalog.schema.json
toolset: node
runs: editor

types:
  TreeNode:
    fields:
      name: string
      type: string
      path: string
      child_count: integer
      children: {type: list of TreeNode, optional: true}

tools:
  - name: get_scene_tree
    description: The open scene's nodes, as a tree.
    keywords: [hierarchy, structure]
    listed: true
    annotations: [read_only, idempotent]
    readiness: read_scene
    params:
      max_depth: {type: integer, default: -1, min: -1, description: Levels below the root; -1 is all.}
    result:
      scene_name: string
      tree: TreeNode
      total_nodes: integer
