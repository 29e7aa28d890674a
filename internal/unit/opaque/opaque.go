// Package opaque lets a public type carry a value that only this module can reach. The type embeds a Handle under
// an unexported alias, so its users see no field and no method of it.
package opaque

// Handle carries a value.
type Handle[T any] struct{ value T }

// Hold wraps a value.
func Hold[T any](value T) Handle[T] { return Handle[T]{value} }

func (h Handle[T]) held() T { return h.value }

// Holder is any type that embeds a Handle.
type Holder[T any] interface{ held() T }

// Of returns the value that a holder carries.
func Of[T any](holder Holder[T]) T { return holder.held() }
