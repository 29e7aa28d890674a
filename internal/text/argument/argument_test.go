package argument_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/text/argument"
)

func TestValuesAreSplitOutsideBrackets(t *testing.T) {
	for list, want := range map[string][]string{
		"2, 5,22": {"2", "5", "22"}, "[0, 10], {a: 1, b: 2}": {"[0, 10]", "{a: 1, b: 2}"}, "1,,2": {"1", "", "2"}, "[0,1": nil, "0],1": nil,
	} {
		got, err := argument.SplitValues(list)
		if !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %q, %v", list, got, err)
		}
	}
}

func TestAFieldHasANameColumnsAndPerhapsAType(t *testing.T) {
	for text, want := range map[string]argument.Field{
		"aim:rotator=P,Y,R": {Name: "aim", Type: "rotator", Columns: []string{"P", "Y", "R"}},
		"hp=Life":           {Name: "hp", Columns: []string{"Life"}},
		"aim":               {},
		":int=Life":         {},
	} {
		got, err := argument.ParseField(text)
		if !reflect.DeepEqual(got, want) || (err != nil) != (want.Name == "") {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}
