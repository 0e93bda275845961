# yaml-language-server: $schema=catalog.schema.json
toolset: editor
runs: editor

tools:
  - name: undo
    description: Undo the newest step in the editor's history, as Ctrl+Z does.
    keywords: [revert, take back, mistake]
    listed: true
    annotations: []
    readiness: write
    result:
      status: {use: status}
      action: {type: string, description: Name of the step that was undone.}

  - name: redo
    description: Redo the step that was undone last.
    annotations: []
    readiness: write
    result:
      status: {use: status}
      action: {type: string, description: Name of the step that was redone.}
