// Command dist builds the release archives, the addon zip and their checksums.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"gdpilot/plugin"
	"gdpilot/runtime/version"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write into")
	flag.Parse()
	if err := release(*out, strings.Fields(strings.ReplaceAll(strings.Join(flag.Args(), " "), ",", " "))); err != nil {
		log.Fatal(err)
	}
}

func release(out string, platforms []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	publish := func(name string, content []byte) error {
		name = "gdpilot_" + version.Number + "_" + name
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		fmt.Println(filepath.Join(out, name))
		return os.WriteFile(filepath.Join(out, name), content, 0o644)
	}
	for _, platform := range platforms {
		name, archive, err := build(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := publish(name, archive); err != nil {
			return err
		}
	}
	addon, err := zipOf(plugin.FS)
	if err != nil {
		return err
	}
	return errors.Join(publish("addon.zip", addon), os.WriteFile(filepath.Join(out, "checksums.txt"), sums, 0o644))
}

func build(platform string) (name string, archive []byte, err error) {
	system, architecture, wellFormed := strings.Cut(platform, "/")
	if !wellFormed {
		return "", nil, errors.New("a platform is written as os/arch, such as linux/amd64")
	}
	stage, err := os.MkdirTemp("", "gdpilot-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", stage, "./runtime/cmd/gdpilot")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return "", nil, err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return "", nil, err
	}
	err = errors.Join(os.WriteFile(filepath.Join(stage, "README.md"), readme, 0o644), os.CopyFS(filepath.Join(stage, "docs"), os.DirFS("docs")))
	if err != nil {
		return "", nil, err
	}
	pack, extension := tarOf, ".tar.gz"
	if system == "windows" {
		pack, extension = zipOf, ".zip"
	}
	archive, err = pack(os.DirFS(stage))
	return system + "_" + architecture + extension, archive, err
}

func zipOf(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	// Not AddFS, which would pass on the read-only mode of embedded files.
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	})
	err = errors.Join(err, archive.Close())
	return out.Bytes(), err
}

func tarOf(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	err := errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
	return out.Bytes(), err
}
