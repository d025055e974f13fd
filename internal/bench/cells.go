package main

import (
	"fmt"
)

func mean(total, count int) string { return fmt.Sprintf("%.1f", float64(total)/float64(count)) }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
