package cli

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// enterExample moves the test into a copy of a worked example, which must be free of findings.
func enterExample(t *testing.T, name, profile string) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("../../../corpus/examples", name))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	exampleOutput(t, "lint", "--profile", profile, "--level", "hint")
}

func exampleOutput(t *testing.T, args ...string) string {
	var stdout, stderr bytes.Buffer
	if status := Run(args, strings.NewReader(""), &stdout, &stderr); status != 0 {
		t.Fatalf("gimbal %s has status %d:\n%s%s", strings.Join(args, " "), status, &stdout, &stderr)
	}
	return stdout.String()
}

// exampleTable reads the rows of numbers below a heading.
func exampleTable(t *testing.T, text string) (rows [][]float64) {
	_, body, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(body) {
		var row []float64
		for field := range strings.FieldsSeq(line) {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			row = append(row, number)
		}
		rows = append(rows, row)
	}
	if len(rows) < 3 {
		t.Fatalf("too few rows:\n%s", text)
	}
	return rows
}

func TestAutopilotExampleTurnsAcrossNorthAndArrives(t *testing.T) {
	enterExample(t, "autopilot", "stormworks")
	exampleOutput(t, "gen", "--profile", "stormworks", "autopilot.lua", "-o", "pilot")
	out, err := exec.Command("go", "run", "-trimpath", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	track := exampleTable(t, string(out))
	for _, fix := range track {
		if heading := fix[3]; heading > 70 && heading < 300 {
			t.Errorf("the boat went the long way round:\n%s", out)
		}
	}
	first, last := track[0], track[len(track)-1]
	if first[3] != 300 || last[3] > 70 || math.Hypot(last[1]-300, last[2]-250) > 11 {
		t.Errorf("the boat did not cross north to its waypoint:\n%s", out)
	}
}

func TestHorizonExampleShowsAClimbingRightTurn(t *testing.T) {
	enterExample(t, "horizon", "stormworks")
	out := exampleOutput(t, "sim", "horizon.lua", "--input", "climbing-turn.csv", "--png", "out.png")
	rows := exampleTable(t, strings.ReplaceAll(out, ",", " "))
	if last := rows[len(rows)-1]; math.Abs(last[1]-10) > 0.01 || math.Abs(last[2]-25) > 0.01 {
		t.Errorf("the pitch and roll are %v, want 10 and 25", last[1:3])
	}
	data, _ := os.ReadFile("out.png")
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	sky, ground, wings := color.RGBA{40, 110, 200, 255}, color.RGBA{120, 72, 32, 255}, color.RGBA{255, 210, 0, 255}
	// With the nose up the centre is in the sky, and with the right wing down the ground is high on the right.
	for _, pixel := range []struct {
		x, y int
		want color.RGBA
	}{{2, 78, sky}, {2, 90, ground}, {93, 36, sky}, {93, 48, ground}, {48, 56, sky}, {48, 48, wings}} {
		const enlarged = 6
		if got := picture.At(pixel.x*enlarged, pixel.y*enlarged); got != pixel.want {
			t.Errorf("the pixel at %d, %d is %v, want %v", pixel.x, pixel.y, got, pixel.want)
		}
	}
}

func TestModelledExamplesAreCleanAndPassTheirChecks(t *testing.T) {
	for _, name := range []string{"boat", "turret", "submarine"} {
		t.Run(name, func(t *testing.T) {
			enterExample(t, name, "stormworks")
			if out := exampleOutput(t, "sim", "controller.lua", "--model", "model.lua", "--ticks", "3600"); !strings.Contains(out, "\n3600,") {
				t.Error("the run ended early")
			}
		})
	}
}

func TestChaseExampleKeepsItsSubjectInFrame(t *testing.T) {
	enterExample(t, "chase", "locust")
	for _, row := range exampleTable(t, exampleOutput(t, "run", "--profile", "locust", "flight.lua")) {
		if offCentre, fill, lost := row[1], row[2], row[3]; offCentre == 0 || offCentre > 0.2 || fill < 0.1 || lost != 0 {
			t.Errorf("at %v frames a second it is %v off centre, fills %v, and is lost %v times", row[0], offCentre, fill, lost)
		}
	}
}
