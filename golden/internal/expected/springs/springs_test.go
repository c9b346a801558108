package springs

import "testing"

func TestStepChangesItsSpring(t *testing.T) {
	spring := Spring{Position: 1, Velocity: 2}
	Step(&spring, 3, 0.25)
	if want := (Spring{Position: 6, Velocity: 20}); spring != want {
		t.Errorf("the spring is %+v, want %+v", spring, want)
	}
}

func TestMean(t *testing.T) {
	if some, none := Mean([]float64{1, -5, 2}), Mean(nil); some != 1.5 || none != 0 {
		t.Errorf("the means are %v and %v", some, none)
	}
}

func TestDescribe(t *testing.T) {
	if got := Describe(-2.5); got != "at -3" {
		t.Errorf("got %q", got)
	}
}
