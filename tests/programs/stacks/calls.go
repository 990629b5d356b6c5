// An ordinary chain of calls in a goroutine.
package main

import (
	"os"
	"strconv"
)

//go:noinline
func spin() (sum int) {
	for round := 0; round < 500000; round++ {
		sum += round
	}
	return
}

//go:noinline
func outer(rounds int) {
	for i := 0; i < rounds; i++ {
		spin()
	}
}

func main() {
	milliseconds, err := strconv.Atoi(os.Getenv("STACKS_MS"))
	if err != nil {
		milliseconds = 300
	}
	outer(4 * milliseconds)
}
