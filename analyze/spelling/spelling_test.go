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

func TestIsTypo(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"sped", "speed"}: true, {"lsat", "last"}: true, {"summ", "sum"}: true, {"armd", "armed"}: true,
		{"lastheading", "last_heading"}: true, {"widht", "width"}: true, {"throttel", "throttle"}: true, {"velosity", "velocity"}: true,
		{"posX", "posY"}: false, {"item", "items"}: false, {"getPos", "setPos"}: false, {"lock", "look"}: false,
		{"_speed", "speed"}: false, {"posxy", "posyx"}: false, {"gain1", "gain2"}: false, {"max", "maxx"}: false, {"dx", "dX"}: false,
	} {
		if IsTypo(pair[0], pair[1]) != want || IsTypo(pair[1], pair[0]) != want {
			t.Errorf("IsTypo%q is not %v", pair, want)
		}
	}
}
