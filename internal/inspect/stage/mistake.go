package stage

import "fmt"

// RequestError is a fault in what was asked of a sound design, such as a scenario or a client that it lacks.
type RequestError struct{ message string }

func (e *RequestError) Error() string { return e.message }

// Mistake returns a *RequestError.
func Mistake(format string, args ...any) error { return &RequestError{fmt.Sprintf(format, args...)} }
