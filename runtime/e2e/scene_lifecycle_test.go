package e2e

import (
	"os"
	"strings"
	"testing"

	"gdpilot/runtime/e2e/rig"
	"gdpilot/tools/api"
)

func showScene(a *rig.Agent, path string) {
	a.T.Helper()
	a.Call("open_scene", args{"scene_path": path, "allow_ui_focus": true})
}

// inEditorScript runs statements in the editor, to do what only its user could, and returns what they return.
func inEditorScript(a *rig.Agent, statements ...string) rig.Result {
	a.T.Helper()
	return a.Call("execute_editor_script", args{"code": strings.Join(statements, "\n")})
}

// expectNoDialog gives the window focus first, which is when the editor asks about changed files.
func expectNoDialog(a *rig.Agent) {
	a.T.Helper()
	inEditorScript(a,
		"var base := EditorInterface.get_base_control()",
		"base.get_tree().root.propagate_notification(Node.NOTIFICATION_APPLICATION_FOCUS_IN)",
		"await base.get_tree().process_frame", "await base.get_tree().process_frame",
		"var dialog := base.get_last_exclusive_window() as AcceptDialog",
		`return dialog.title if dialog != null else ""`).Expect("result", "")
}

// sceneText is a scene whose root, Main, has these children.
func sceneText(children ...string) string {
	text := "[gd_scene format=3]\n\n[node name=\"Main\" type=\"Node2D\"]\n"
	for _, name := range children {
		text += "\n[node name=\"" + name + "\" type=\"Node2D\" parent=\".\"]\n"
	}
	return text
}

func sceneNeeding(kind, path string) string {
	return "[gd_scene format=3]\n\n[ext_resource type=\"" + kind + "\" path=\"" + path + "\" id=\"1\"]\n\n" +
		"[node name=\"Main\" type=\"Node2D\"]\nmetadata/needed = ExtResource(\"1\")\n"
}

func sceneInstancing(path string) string {
	return "[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" path=\"" + path + "\" id=\"1\"]\n\n" +
		"[node name=\"Main\" type=\"Node2D\"]\n\n[node name=\"Part\" parent=\".\" instance=ExtResource(\"1\")]\n"
}

func TestSceneTabsNeverDropEditsUnasked(t *testing.T) {
	inBothEditors(t, func(t *testing.T, a *rig.Agent) {
		first, second := a.NewScene("Node2D"), a.Folder()+"second.tscn"
		a.Refused("create_scene", args{"scene_path": first}, api.CodeAlreadyExists)
		a.Refused("create_scene", args{"scene_path": second, "root_name": "a/b"}, api.CodeInvalidArgument)
		a.Call("get_current_scene", nil).Expect("is_modified", false).Expect("scene_name", "Main")
		a.AddNode(".", "Node", "Child", nil)
		a.Call("get_current_scene", nil).Expect("is_modified", true).Expect("node_count", 2)
		a.Call("undo", nil)
		a.Call("get_current_scene", nil).Expect("is_modified", false)
		a.Call("redo", nil)

		a.Call("create_scene", args{"scene_path": second})
		showScene(a, second)
		a.Call("list_open_scenes", nil).Expect("active_scene", second).Mentions("open_scenes", first).Mentions("unsaved_scenes", first)
		closeFirst := args{"scene_path": first, "allow_ui_focus": true}
		a.Refused("close_scene_tab", closeFirst, api.CodeUnsavedChanges, "discard_unsaved")
		a.Refused("reload_scene", args{"scene_path": first}, api.CodeUnsavedChanges)
		a.Refused("quit_editor", args{"allow_window": true}, api.CodeUnsavedChanges, first)
		a.Call("reload_scene", args{"scene_path": first, "discard_unsaved": true}).Expect("node_count", 1)
		a.Call("get_current_scene", nil).Expect("scene_path", second)
		a.Call("close_scene_tab", closeFirst).Expect("closed_scene", first)
		a.Refused("close_scene_tab", closeFirst, api.CodeNotFound)
		a.Call("get_current_scene", nil).Expect("scene_path", second)

		before := a.Read(first)
		a.AddNode(".", "Node", "Kept", nil)
		a.Refused("save_scene", args{"file_path": first}, api.CodeAlreadyExists, "overwrite")
		expectFile(t, a, first, before)
		a.Call("save_scene", args{"file_path": first, "overwrite": true}).Expect("operation", "save_as")
		a.Call("get_current_scene", nil).Expect("scene_path", first).Expect("is_modified", false)
		a.Call("reload_scene", nil).Expect("node_count", 2)
		expectNoDialog(a)
	})
}

func TestABrokenSceneGivesAnErrorAndNoDialog(t *testing.T) {
	inBothEditors(t, func(t *testing.T, a *rig.Agent) {
		good, folder := a.NewScene("Node"), a.Folder()
		a.Write(folder+"lacking.tscn", sceneNeeding("Texture2D", folder+"gone.png"))
		a.Write(folder+"outer.tscn", sceneInstancing(folder+"lacking.tscn"))
		a.Write(folder+"bad.tres", "[gd_resource type=\"Gradient\" format=3]\n\n[resource]\noffsets = Packed(\n")
		a.Write(folder+"bad_need.tscn", sceneNeeding("Gradient", folder+"bad.tres"))
		a.Write(folder+"merge.tscn", sceneText()+"<<<<<<< HEAD\nposition = Vector2(\n")
		a.Write(folder+"loop.tscn", sceneInstancing(folder+"loop.tscn"))
		open := func(name string) args { return args{"scene_path": folder + name, "allow_ui_focus": true} }

		a.Refused("open_scene", open("lacking.tscn"), api.CodeFileNotFound, "gone.png")
		a.Refused("open_scene", open("outer.tscn"), api.CodeFileNotFound, "lacking.tscn needs", "gone.png")
		a.Refused("open_scene", open("bad_need.tscn"), api.CodeIOError, "bad.tres")
		a.Refused("open_scene", open("merge.tscn"), api.CodeIOError, "merge.tscn")
		a.Refused("open_scene", open("loop.tscn"), api.CodeIOError, "contains itself")
		a.Call("get_current_scene", nil).Expect("scene_path", good)
		expectNoDialog(a)
	})
}

func TestAFailedSaveLeavesTheFileAndTheEdits(t *testing.T) {
	t.Parallel()
	a := takeForFiles(t, rig.Headless)
	scene := a.NewScene("Node")
	before := a.Read(scene)
	a.AddNode(".", "Node", "Child", nil)
	for path, mode := range map[string]os.FileMode{a.Folder(): 0o755, scene: 0o644} {
		changeMode(t, a, path, mode&^0o222)
		a.Refused("save_scene", nil, api.CodeIOError, "read-only")
		changeMode(t, a, path, mode)
	}
	expectFile(t, a, scene, before)
	a.Call("get_current_scene", nil).Expect("is_modified", true)
	a.Call("save_scene", nil)
}

func changeMode(t *testing.T, a *rig.Agent, path string, mode os.FileMode) {
	if err := os.Chmod(a.Abs(path), mode); err != nil {
		t.Fatal(err)
	}
}

func TestSavingASceneRenewsItsInstancesInOtherTabs(t *testing.T) {
	t.Parallel()
	a := takeForFiles(t, rig.Headless)
	part, level := a.NewScene("Node2D"), a.Folder()+"level.tscn"
	a.Write(level, sceneInstancing(part))
	showScene(a, level)
	showScene(a, part)
	a.AddNode(".", "Node", "Added", nil)
	a.Call("save_scene", nil)
	showScene(a, level)
	a.Call("get_current_scene", nil).Expect("node_count", 3)
}
