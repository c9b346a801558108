package spelling

import (
	"slices"
	"testing"
)

func TestSlip(t *testing.T) {
	choices := slices.Values([]string{"Yaw", "heading", "throttleLimit", "pos1", "dx", "sqrt"})
	for word, want := range map[string]string{
		"yaw": "Yaw", "haeding": "heading", "headng": "heading", "trottleLimt": "throttleLimit",
		"pos2": "", "dy": "", "heading": "", "bearing": "", "sqr": "sqrt",
	} {
		if got := Slip(word, choices); got != want {
			t.Errorf("Slip(%q) = %q, want %q", word, got, want)
		}
	}
}
