package yamldoc

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

var (
	decimal     = regexp.MustCompile(`^[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	leadingZero = regexp.MustCompile(`^([-+]?)0+(\d+)$`)
	withComma   = regexp.MustCompile(`^[-+]?\d+(,\d+)+(\.\d+)?$`)
	prefixed    = regexp.MustCompile(`^[-+]?0[xob][\da-fA-F_]+$`)
	safePlain   = regexp.MustCompile(`^[\pL_][\pL\d_./-]*( [\pL\d_./-]+)*$`)
)

var boolWords = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// Describe names a node in a message: "a list", "nothing", or its text in quotes.
func (n *Node) Describe() string {
	const longest = 40
	switch n = n.Resolve(); {
	case n.IsNull():
		return "nothing"
	case n.Kind == List:
		return "a list"
	case n.Kind == Map:
		return "a map"
	case len([]rune(n.Value)) > longest:
		return strconv.Quote(string([]rune(n.Value)[:longest]) + "...")
	}
	return strconv.Quote(n.Value)
}

// Bool reads true or false, or YAML 1.1's yes, no, on and off.
func (n *Node) Bool() (bool, error) {
	b, known := boolWords[strings.ToLower(n.Resolve().Value)]
	if !known {
		return false, fmt.Errorf("expected true or false, found %s", n.Describe())
	}
	return b, nil
}

// IsNumber reports whether the node looks like a number, even one that Float refuses as ambiguous.
func (n *Node) IsNumber() bool {
	text := n.Resolve().Value
	return decimal.MatchString(text) || prefixed.MatchString(text) || withComma.MatchString(text)
}

// Float reads a finite number. It refuses what readers disagree on, such as 010 and 1,5.
func (n *Node) Float() (float64, error) {
	text := n.Resolve().Value
	parts := leadingZero.FindStringSubmatch(strings.ReplaceAll(text, "_", ""))
	if parts != nil {
		return 0, fmt.Errorf("%s is ambiguous, since a leading zero can mean octal: write %s%s", text, parts[1], parts[2])
	}
	switch {
	case decimal.MatchString(text):
		if f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil {
			return f + 0, nil // -0 is 0
		}
		return 0, fmt.Errorf("%s is too large", n.Describe())
	case withComma.MatchString(text):
		return 0, fmt.Errorf("%s has a comma: write numbers with a decimal point and no separators", text)
	case prefixed.MatchString(text):
		whole, ok := new(big.Int).SetString(text, 0)
		if ok && whole.BitLen() <= 64 {
			f, _ := whole.Float64()
			return f, nil
		}
	}
	return 0, fmt.Errorf("expected a number, found %s", n.Describe())
}

// Whole reads a whole number of any size exactly, also when it is written as 9007199254740993.0 or as 1e19. It
// refuses a fraction rather than cutting it.
func (n *Node) Whole() (*big.Int, error) {
	f, err := n.Float()
	if err != nil {
		return nil, err
	}
	text := n.Resolve().Value
	if math.Abs(f) >= 1<<53 { // a float has lost its last digits
		exact, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
		if ok && exact.IsInt() {
			return exact.Num(), nil
		}
	} else if f == math.Trunc(f) {
		return big.NewInt(int64(f)), nil
	}
	return nil, fmt.Errorf("expected a whole number, found %s", text)
}

// Int is Whole for a number that must fit in an int64.
func (n *Node) Int() (int64, error) {
	whole, err := n.Whole()
	switch {
	case err != nil:
		return 0, err
	case whole.IsUint64() && !whole.IsInt64():
		return 0, fmt.Errorf("%s does not fit in 64 bits with a sign", n.Describe())
	case !whole.IsInt64():
		return 0, fmt.Errorf("%s does not fit in 64 bits", n.Describe())
	}
	return whole.Int64(), nil
}

// Quote returns text as a one-line scalar that any YAML reader takes for that text, in a block or between
// brackets. Simple words stay bare.
func Quote(text string) string {
	lower := strings.ToLower(text)
	if _, isBool := boolWords[lower]; safePlain.MatchString(text) && !isBool && lower != "null" {
		return text
	}
	return strconv.Quote(text) // Go's escapes are all YAML's too
}

// NotFinite reads YAML's .nan, .inf and -.inf, which Float refuses.
func (n *Node) NotFinite() (f float64, ok bool) {
	switch strings.ToLower(n.Resolve().Value) {
	case ".nan":
		return math.NaN(), true
	case ".inf", "+.inf":
		return math.Inf(1), true
	case "-.inf":
		return math.Inf(-1), true
	}
	return 0, false
}
