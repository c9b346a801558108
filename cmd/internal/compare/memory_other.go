//go:build !linux

package main

import "os"

// peakMegabytes is measured on Linux only; zero leaves its column empty.
func peakMegabytes(*os.ProcessState) float64 { return 0 }
