package verify

import "testing"

func TestSameValue(t *testing.T) {
	exact, rounding := leeway{}, leeway{rounding: true}
	for _, c := range []struct {
		inLua, inGo string
		allow       leeway
		want        bool
	}{
		{"0.10000000000000001", "0.1", exact, true},
		{"1000000", "1e+06", exact, true},
		{"-nan", "NaN", exact, true},
		{"0", "-0", exact, false},
		{"0", "-0", leeway{zeroSign: true}, true},
		{"9007199254740993", "9007199254740992", exact, false},
		{"1", "1.0000000000000002", exact, false},
		{"1", "1.0000000000000002", rounding, true},
		{"1", "1.00001", rounding, false},
		{`"wp2"`, `"wp2.0"`, rounding, false},
		{`"at table: 0x55d0"`, `"at table: 0xc000"`, leeway{wording: true}, true},
		{`"nav.lua:3: one wording"`, `"nav.lua:3: another"`, leeway{wording: true}, true},
		{"table", "", exact, false},
	} {
		if got := sameValue(c.inLua, c.inGo, c.allow); got != c.want {
			t.Errorf("sameValue(%s, %s, %+v) = %t", c.inLua, c.inGo, c.allow, got)
		}
	}
}
