package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
)

// A result is one comparison, as tables and as a chart.
type result struct {
	page    string // in docs, for figures that are not times
	tables  []table
	missing []string // peers that are not installed
	title   string   // of the chart
	bars    []bar
}

// A table's first row is its heading.
type table [][]string

type bar struct {
	label string
	value float64
	ours  bool
}

// cell formats a figure. Zero stands for one that was not measured.
func cell(format string, value float64) string {
	if value == 0 {
		return "-"
	}
	return fmt.Sprintf(format, value)
}

func (r *result) leaveOut(peers ...string) {
	for _, peer := range peers {
		if !installed(peer) {
			r.missing = append(r.missing, peer)
		}
	}
}

func (r *result) markdown() string {
	var out strings.Builder
	for _, t := range r.tables {
		for i, row := range t {
			fmt.Fprintf(&out, "| %s |\n", strings.Join(row, " | "))
			if i == 0 {
				fmt.Fprintf(&out, "|---|%s\n", strings.Repeat("---:|", len(row)-1))
			}
		}
		out.WriteString("\n")
	}
	if r.page == "" {
		fmt.Fprintf(&out, "Measured on %d cores of %s, %s/%s, with %s.\n", runtime.NumCPU(), processor(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	}
	if len(r.missing) > 0 {
		fmt.Fprintf(&out, "Left out, as not installed: %s.\n", strings.Join(r.missing, ", "))
	}
	return out.String()
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return "an unnamed processor"
}

// publish writes NAME.svg, and replaces what stands between the page's two comments for NAME.
func (r *result) publish(folder, name string) error {
	path := filepath.Join(folder, cmp.Or(r.page, "performance.md"))
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	start, end := "<!-- "+name+" -->\n", "<!-- end of "+name+" -->"
	before, rest, _ := strings.Cut(string(page), start)
	_, after, ok := strings.Cut(rest, end)
	if !ok {
		return fmt.Errorf("%s has no %q", path, end)
	}
	if len(r.bars) > 0 {
		if err := atomicfile.Write(filepath.Join(folder, name+".svg"), []byte(r.chart()), 0o666); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, []byte(before+start+r.markdown()+end+after), 0o666)
}

func (r *result) chart() string {
	const width, labels, longest, top, pitch = 720, 210, 440, 44, 26
	largest := 0.0
	for _, b := range r.bars {
		largest = max(largest, b.value)
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="14">
<title>%s</title>
<rect width="100%%" height="100%%" fill="white"/>
<text x="12" y="24" font-weight="bold">%[3]s</text>
`, width, top+pitch*len(r.bars)+8, r.title)
	for i, b := range r.bars {
		y, length, colour := top+pitch*i, b.value/largest*longest, "#9aa5b1"
		if b.ours {
			colour = "#1667b8"
		}
		fmt.Fprintf(&out, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", labels-8, y+14, b.label)
		fmt.Fprintf(&out, `<rect x="%d" y="%d" width="%.1f" height="18" fill="%s"/>`+"\n", labels, y, length, colour)
		fmt.Fprintf(&out, `<text x="%.1f" y="%d">%.1f</text>`+"\n", labels+length+6, y+14, b.value)
	}
	out.WriteString("</svg>\n")
	return out.String()
}
