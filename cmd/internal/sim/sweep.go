package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// mostSwept bounds a sweep, whose runs are all held in memory and drawn together.
const mostSwept = 32

// A Sweep repeats a run for each value of a property.
type Sweep struct {
	Label  string
	Values []string
}

// ParseSweep reads LABEL=V1,V2. Where semicolons separate the values, a comma is a decimal mark.
func ParseSweep(text string) (Sweep, error) {
	label, list, _ := strings.Cut(text, "=")
	separator := ","
	if strings.Contains(list, ";") {
		separator = ";"
	}
	sweep := Sweep{label, strings.Split(list, separator)}
	for i, value := range sweep.Values {
		sweep.Values[i] = strings.TrimSpace(value)
	}
	switch {
	case label == "" || slices.Contains(sweep.Values, ""):
		return sweep, fmt.Errorf("--sweep %s is not of the form LABEL=V1,V2,V3", quote(text))
	case len(sweep.Values) > mostSwept:
		return sweep, fmt.Errorf("--sweep has %d values, and the limit is %d", len(sweep.Values), mostSwept)
	}
	return sweep, nil
}

// Jobs returns a copy of a job for each value, or with no sweep, the job itself.
func (s Sweep) Jobs(job Job) (jobs []Job) {
	if s.Label == "" {
		return []Job{job}
	}
	for _, value := range s.Values {
		swept := job
		swept.Name, swept.Properties = s.Label+"="+value, job.Properties.Or(rt.Properties{})
		setProperty(swept.Properties, s.Label, value)
		jobs = append(jobs, swept)
	}
	return jobs
}
