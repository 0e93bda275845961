# yaml-language-server: $schema=catalog.schema.json
toolset: node
runs: server

types:
  BatchStep:
    fields:
      tool: string
      arguments: {type: object, optional: true}

tools:
  - name: batch
    description: Run scene-editing tools in order as one undo step. Later steps can name earlier steps' nodes. If one fails, nothing changes.
    keywords: [transaction, many, several, atomic, bulk]
    listed: true
    annotations: [destructive]
    readiness: write_scene
    timeout: 5m
    params:
      label: {type: string, default: Batch, description: Name in the undo history.}
      steps: {type: list of BatchStep, min: 1, max: 100000, description: The calls.}
    result:
      status: {use: status}
      label: string
      step_count: integer
      results: {type: list of object, description: "Each step's result, as many as fit 40 KB."}
      truncated: {use: truncated}
    example:
      label: Add a sign
      steps:
        - {tool: create_node, arguments: {parent_path: ., node_type: Label, node_name: Sign}}
        - {tool: update_node_property, arguments: {node_path: Sign, property_name: text, property_value: Exit}}

  - name: run_steps
    description: Runs checked steps inside one edit.
    runs: editor
    internal: true
    annotations: [destructive]
    readiness: write_scene
    undoable: true
    timeout: 5m
    params:
      label: string
      steps: list of BatchStep
    result:
      results: list of object
