package unit

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	bitRatePattern  = regexp.MustCompile(`^(?i)(\d+(?:\.\d+)?) ?(?:([kmg]?)((?:bits?(?:/s)?|(?-i:bps))))?$`)
	bitRatePrefixes = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}
)

// ErrBitRateForm is the error for text that is no bandwidth at all.
var ErrBitRateForm = errors.New("expected bits a second, such as 256kbit or 1.5mbit")

// ParseBitRate reads a bandwidth such as 256kbit. A bare number counts bits a second, unless it is so small that its
// writer must have meant another
func ParseBitRate(text string) (BitRate, error) {
	parts := bitRatePattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, ErrBitRateForm
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // too large gives infinity, refused below
	switch rate := math.Round(number * bitRatePrefixes[strings.ToLower(parts[2])]); {
	case parts[3] == "" && rate > 0 && rate < 1e3:
		return 0, fmt.Errorf("%s needs a unit, as in %[1]skbit", text)
	case rate < 1 || rate > 1e12:
		return 0, fmt.Errorf("%s is not from 1bit to 1000gbit", text)
	default:
		return BitRate(rate), nil
	}
}
