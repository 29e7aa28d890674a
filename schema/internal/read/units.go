package read

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema/internal/limit"
)

// Parser reads one scalar.
type Parser[T any] func(*Node) (T, error)

// Bool reads true or false.
func Bool(n *Node) (bool, error) { return n.Bool() }

// Int64 reads any whole number.
func Int64(n *Node) (int64, error) { return n.Int() }

// Float reads any finite number.
func Float(n *Node) (float64, error) { return n.Float() }

// Int returns a parser of whole numbers from lo to hi.
func Int(lo, hi int) Parser[int] {
	return func(n *Node) (int, error) {
		v, err := n.Int()
		switch {
		case err != nil:
		case v < int64(lo):
			err = fmt.Errorf("%d is too small; it must be from %d to %d", v, lo, hi)
		case v > int64(hi):
			err = fmt.Errorf("%d is too large; the limit is %d", v, hi)
		}
		return int(v), err
	}
}

// Between returns a parser of numbers from lo to hi.
func Between(lo, hi float64) Parser[float64] {
	return func(n *Node) (float64, error) {
		v, err := n.Float()
		switch {
		case err != nil:
		case v < lo:
			err = fmt.Errorf("%s is too small; it must be at least %g", n.Value, lo)
		case v > hi:
			err = fmt.Errorf("%s is too large; the limit is %g", n.Value, hi)
		}
		return v, err
	}
}

// Coordinate reads a number of either sign that is safe to compute with.
func Coordinate(n *Node) (float64, error) { return Between(-limit.Length, limit.Length)(n) }

// NotNegative reads a number from 0 up.
func NotNegative(n *Node) (float64, error) { return Between(0, limit.Length)(n) }

// Positive reads a number above 0.
func Positive(n *Node) (float64, error) {
	if v, err := n.Float(); err == nil && v <= 0 {
		return 0, fmt.Errorf("expected a number above 0, found %s", n.Value)
	}
	return NotNegative(n)
}

// Duration reads a time with its unit, such as 1.5s or 1m30s.
func Duration(n *Node) (time.Duration, error) {
	d, err := time.ParseDuration(strings.NewReplacer(" ", "", "min", "m").Replace(n.Value))
	switch {
	case err != nil && n.IsNumber():
		return 0, fmt.Errorf("%s needs a unit, as in %[1]ss or %[1]sms", n.Value)
	case err != nil:
		return 0, fmt.Errorf("expected a time such as 2s or 50ms, found %s", n.Describe())
	case d < 0:
		return 0, fmt.Errorf("%s is negative", n.Value)
	case d > limit.Duration:
		return 0, fmt.Errorf("%s is too long; the limit is %gh", n.Value, limit.Duration.Hours())
	}
	return d, nil
}

// Period reads a time above 0.
func Period(n *Node) (time.Duration, error) {
	d, err := Duration(n)
	if err == nil && d == 0 {
		err = fmt.Errorf("expected a time above 0, found %s", n.Value)
	}
	return d, err
}

// Share reads a percentage such as 2%, or a fraction such as 0.02.
func Share(n *Node) (float64, error) {
	number, isPercent := strings.CutSuffix(n.Value, "%")
	v, err := (&Node{Value: strings.TrimSpace(number)}).Float()
	if isPercent {
		v /= 100
	}
	switch {
	case err == nil && !isPercent && v > 1 && v <= 100:
		return 0, fmt.Errorf("%s is more than all of them; did you mean %[1]s%%?", n.Value)
	case err != nil || v < 0 || v > 1:
		return 0, fmt.Errorf("expected a share from 0%% to 100%%, found %s", n.Describe())
	}
	return v, nil
}

// BitRate reads a bandwidth such as 256kbit.
func BitRate(n *Node) (unit.BitRate, error) {
	rate, err := unit.ParseBitRate(n.Value)
	if errors.Is(err, unit.ErrBitRateForm) {
		err = fmt.Errorf("%w, found %s", err, n.Describe())
	}
	return rate, err
}
