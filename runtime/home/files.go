package home

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// WriteJSON replaces a file in one step. A new file has mode 0600.
func WriteJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(append(text, '\n')))
}

// ReadVersioned decodes a JSON file whose "version" member must be this one.
func ReadVersioned(path string, version int, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	var head struct{ Version int }
	if err = json.Unmarshal(text, &head); err == nil && head.Version != version {
		return fmt.Errorf("%s has format version %d, and this gdpilot reads version %d", path, head.Version, version)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
