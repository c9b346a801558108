package words

import "testing"

func TestANameSuggestsWhatItsWordsDo(t *testing.T) {
	for name, want := range map[string]Meaning{
		"targetYaw_2": Goal | Angle | Heading,
		"TARGETYAW":   Goal | Angle | Heading,
		"yawRad":      Angle | Heading | Rad | Radians,
		"rad":         Rad,
		"yawP":        Angle,
		"yaw_gain":    NoAngle,
		"degToRad":    Angle | Rad | Toward,
		"rectangle":   0,
		"HUDCamera":   Camera,
	} {
		if got := Of(name); got != want {
			t.Errorf("%s suggests %b, want %b", name, got, want)
		}
	}
}

func TestAnAxisIsSplitFromItsOwner(t *testing.T) {
	for name, want := range map[string][2]string{"targetX": {"x", "target"}, "dy": {"y", "d"}, "z2": {"z", "2"}, "xy": {}, "scale_by": {}} {
		if axis, owner := Axis(name); [2]string{axis, owner} != want {
			t.Errorf("%s gives %q and %q, want %q", name, axis, owner, want)
		}
	}
}
