package read

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Parser reads one scalar.
type Parser[T any] func(*Node) (T, error)

// Bool reads true or false.
func Bool(n *Node) (bool, error) { return n.Bool() }

// Int64 reads any whole number.
func Int64(n *Node) (int64, error) { return n.Int() }

// IntOf returns a parser of the values of an int type. It leaves the type's range to the caller.
func IntOf(t *model.Type) Parser[int64] {
	if !t.Unsigned() {
		return Int64
	}
	return func(n *Node) (int64, error) {
		whole, err := n.Whole()
		if err != nil {
			return 0, err
		}
		if !whole.IsUint64() {
			return 0, fmt.Errorf("%s does not fit in a uint64", n.Describe())
		}
		return int64(whole.Uint64()), nil
	}
}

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

// Number returns a parser of the numbers or the shares that a shape allows.
func Number(holds keys.Shape) Parser[float64] {
	if holds.Form == keys.ShareForm {
		return share
	}
	return func(n *Node) (float64, error) {
		v, err := n.Float()
		switch {
		case err != nil:
		case holds.AboveMin && v <= holds.Min:
			err = fmt.Errorf("expected a number above %g, found %s", holds.Min, n.Value)
		case v < holds.Min:
			err = fmt.Errorf("%s is too small; it must be at least %g", n.Value, holds.Min)
		case v > holds.Max:
			err = fmt.Errorf("%s is too large; the limit is %g", n.Value, holds.Max)
		}
		return v, err
	}
}

// Coordinate reads a number of either sign that is safe to compute with.
var Coordinate = Number(keys.Coordinate)

// duration reads a time with its unit, such as 1.5s or 1m30s.
func duration(n *Node) (time.Duration, error) {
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

// period reads a time above 0.
func period(n *Node) (time.Duration, error) {
	d, err := duration(n)
	if err == nil && d == 0 {
		err = fmt.Errorf("expected a time above 0, found %s", n.Value)
	}
	return d, err
}

// share reads a percentage such as 2%, or a fraction such as 0.02.
func share(n *Node) (float64, error) {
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

// bitRate reads a bandwidth such as 256kbit.
func bitRate(n *Node) (unit.BitRate, error) {
	rate, err := unit.ParseBitRate(n.Value)
	if errors.Is(err, unit.ErrBitRateForm) {
		err = fmt.Errorf("%w, found %s", err, n.Describe())
	}
	return rate, err
}
