package predict_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine/predict"
)

func add(position, move int) int { return position + move }

func drain(q *predict.Queue[int]) (inputs []int) {
	for input, ok := q.Next(); ok; input, ok = q.Next() {
		inputs = append(inputs, input)
	}
	return inputs
}

func Example() {
	client := predict.New(0, add, predict.Options{})
	client.Apply(1)
	client.Apply(2)
	fmt.Println("predicted:", client.Apply(3))

	var server predict.Queue[int]
	server.Add(client.Unconfirmed()) // by way of a call
	move, _ := server.Next()
	position := add(100, move) // something pushed the player to 100

	fmt.Println("corrected:", client.Correct(position, server.Applied())) // by way of two fields
	// Output:
	// predicted: 6
	// corrected: 106
}

func TestEachInputRunsOnceInOrderWhateverTheBatches(t *testing.T) {
	var q predict.Queue[int]
	q.Add(1, []int{1, 2})
	q.Add(2, []int{2, 3, 4})
	q.Add(1, []int{1, 2, 3})
	q.Add(7, []int{7})
	q.Add(-5, []int{0})
	q.Add(math.MaxInt64, []int{0, 0})
	if got := drain(&q); !slices.Equal(got, []int{1, 2, 3, 4, 7}) || q.Applied() != 7 {
		t.Errorf("ran %v, up to %d", got, q.Applied())
	}
}

func TestAFloodKeepsOnlyTheNewestInputs(t *testing.T) {
	q := predict.Queue[int]{Limit: 2}
	q.Add(1, []int{1, 2, 3, 4, 5})
	if n, got := q.Len(), drain(&q); n != 2 || !slices.Equal(got, []int{4, 5}) {
		t.Errorf("%d waited: %v", n, got)
	}
}

func TestASilentServerBoundsWhatIsSentAndKept(t *testing.T) {
	p := predict.New(0, add, predict.Options{Redundancy: 2, History: 3})
	for range 100 {
		p.Apply(1)
	}
	if first, inputs := p.Unconfirmed(); first != 99 || len(inputs) != 2 || p.Ahead() != 100 {
		t.Errorf("sends %v from %d, %d ahead", inputs, first, p.Ahead())
	}
	if got := p.Correct(0, 0); got != 3 {
		t.Errorf("replayed %d inputs", got)
	}
}

func TestANewOwnerCountsOnFromTheServersNumber(t *testing.T) {
	p := predict.New(0, add, predict.Options{})
	p.Correct(7, 500)
	p.Apply(1)
	if first, _ := p.Unconfirmed(); first != 501 || p.State() != 8 {
		t.Errorf("input %d gave %d", first, p.State())
	}
}
