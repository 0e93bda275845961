package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"gdpilot/runtime/e2e/rig"
	"gdpilot/tools/api"
)

func TestTextFilesStayInsideTheProject(t *testing.T) {
	t.Parallel()
	a := takeForFiles(t, rig.Headless)
	folder, outside := a.Folder(), t.TempDir()
	notes := folder + "notes.txt"
	a.Call("write_text_file", args{"file_path": notes, "content": "one\r\ntwo\r\n"}).Expect("created", true)
	changeMode(t, a, notes, 0o600)
	for link, target := range map[string]string{"out": outside, "alias.txt": "notes.txt"} {
		if err := os.Symlink(target, a.Abs(folder+link)); err != nil {
			t.Fatal(err)
		}
	}
	a.Call("write_text_file", args{"file_path": folder + "alias.txt", "content": "one\ntwo\nthree\n"}).Expect("created", false)
	expectFile(t, a, notes, "one\r\ntwo\r\nthree\r\n")
	if info, _ := os.Stat(a.Abs(notes)); info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode became %v", info.Mode())
	}
	a.Call("read_text_file", args{"file_path": notes, "offset": 1, "limit": 1}).Expect("content", "two\n").Expect("line_count", 3)

	for _, path := range []string{folder + "out/new.gd", folder + "../../new.gd", filepath.Join(outside, "new.gd")} {
		a.Refused("write_text_file", args{"file_path": path, "content": "x"}, api.CodeInvalidPath)
		a.Refused("create_script", args{"script_path": path}, api.CodeInvalidPath)
	}
	a.Refused("delete_file", args{"file_path": folder + "out"}, api.CodeInvalidPath)
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Errorf("files were written outside the project: %v", left)
	}
	for _, path := range []string{"res://project.godot", "res://addons/gdpilot/plugin.gd"} {
		a.Refused("write_text_file", args{"file_path": path, "content": ""}, api.CodeNotAllowed)
		a.Refused("delete_file", args{"file_path": path}, api.CodeNotAllowed)
	}
	a.Refused("write_text_file", args{"file_path": notes + "/below.txt", "content": ""}, api.CodeInvalidPath)

	a.Write(folder+"save.bin", "\x00\x01")
	a.Refused("read_text_file", args{"file_path": folder + "save.bin"}, api.CodeWrongType)
	a.Refused("write_text_file", args{"file_path": folder + "save.bin", "content": "x"}, api.CodeWrongType)
	a.Call("write_text_file", args{"file_path": folder + "a.gd", "content": "func ("}).Expect("valid", false).Expect("errors.0.line", 1)
	a.Call("write_text_file", args{"file_path": folder + "a.tscn", "content": sceneInstancing(folder + "b.tscn")}).Mentions("load_error", "b.tscn")
}

func TestADeletedFileCanBeRecovered(t *testing.T) {
	t.Parallel()
	a := takeForFiles(t, rig.Headless)
	scene, script := a.NewScene("Node"), a.Folder()+"recoverable.gd"
	const source = "class_name DeletedSoon\nextends Node\n"
	a.Call("create_script", args{"script_path": script, "content": source, "attach_to_node": "."})
	a.Refused("delete_file", args{"file_path": scene}, api.CodeUnsavedChanges)
	a.Call("save_scene", nil)
	a.Refused("delete_file", args{"file_path": a.Folder()}, api.CodeNotAllowed, "recursive")

	a.Call("delete_file", args{"file_path": script}).Expect("trashed", []string{script, script + ".uid"}).Expect("used_by", []string{scene})
	a.Call("validate_script", args{"content": "extends DeletedSoon\n"}).Expect("valid", false)
	trash := os.DirFS(filepath.Join(filepath.Dir(string(a.Home.Dir)), "data", "Trash", "files"))
	if content, err := fs.ReadFile(trash, "recoverable.gd"); string(content) != source || a.Exists(script) {
		t.Errorf("the trash holds %q: %v", content, err)
	}
}
