package imagediff

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCompareMeasuresAndMarksDifferences(t *testing.T) {
	baseline, candidate := image.NewGray(image.Rect(0, 0, 4, 2)), image.NewGray(image.Rect(10, 10, 14, 12))
	candidate.SetGray(11, 10, color.Gray{Y: 3})
	candidate.SetGray(13, 11, color.Gray{Y: 40})

	d, err := Compare(baseline, candidate, 0)
	if err != nil || d.Pixels != 2 || d.Ratio() != 0.25 || d.MaxChannelDelta != 40 || d.Bounds != image.Rect(1, 0, 4, 2) {
		t.Fatalf("got %+v, %v", d, err)
	}
	if want := math.Sqrt(3 * (9 + 1600) / 32.0); math.Abs(d.RMSE-want) > 1e-9 {
		t.Errorf("RMSE is %v, want %v", d.RMSE, want)
	}
	red := color.NRGBA{R: 255, A: 255}
	if d.Picture.NRGBAAt(3, 1) != red || d.Picture.NRGBAAt(0, 0) == red {
		t.Error("the picture marks the wrong pixels")
	}
	if d, _ := Compare(baseline, candidate, 3); d.Pixels != 1 {
		t.Errorf("with a tolerance of 3, %d pixels differ", d.Pixels)
	}
}

func TestCompareRefusesDifferentSizes(t *testing.T) {
	_, err := Compare(image.NewGray(image.Rect(0, 0, 4, 2)), image.NewGray(image.Rect(0, 0, 2, 4)), 0)
	if err == nil || !strings.Contains(err.Error(), "2x4") {
		t.Errorf("got %v", err)
	}
}

func TestEncodeScalesTheLongestSide(t *testing.T) {
	for format, want := range map[string]string{"png": "png", "jpg": "jpeg"} {
		picture, err := Encode(image.NewGray(image.Rect(0, 0, 300, 100)), format, 30)
		if err != nil {
			t.Fatal(err)
		}
		header, kind, _ := image.DecodeConfig(bytes.NewReader(picture.Data))
		if header.Width != 30 || header.Height != 10 || kind != want || picture.MIMEType != "image/"+want {
			t.Errorf("%s: got a %s of %dx%d", format, kind, header.Width, header.Height)
		}
	}
}

func TestLoadRefusesAHugePicture(t *testing.T) {
	picture, _ := Encode(image.NewGray(image.Rect(0, 0, 1, 1)), "png", 0)
	header := picture.Data[12:33] // its name, width, height and five settings, then their checksum
	binary.BigEndian.PutUint32(header[4:], 6001)
	binary.BigEndian.PutUint32(header[8:], 6000)
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	file := filepath.Join(t.TempDir(), "huge.png")
	if err := os.WriteFile(file, picture.Data, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(file); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
