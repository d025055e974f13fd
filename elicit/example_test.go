package elicit_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/sonde/sonde/cpnet"
	"github.com/sonde/sonde/elicit"
	"github.com/sonde/sonde/inquiry"
)

func Example() {
	spec, _ := cpnet.New([]cpnet.Attribute{
		{Name: "main", Values: []string{"fish", "steak"}},
		{Name: "wine", Values: []string{"red", "white"}},
	}, nil)
	liking := map[string]int{"main=fish,wine=white": 4, "main=fish,wine=red": 3, "main=steak,wine=red": 2}
	learner, _ := elicit.New(spec, elicit.Options{Parents: 1})
	_ = inquiry.Run(context.Background(), learner, func(q elicit.Question) (elicit.Answer, error) {
		if liking[q.A.String()] > liking[q.B.String()] {
			return elicit.A, nil
		}
		return elicit.B, nil
	})
	result := learner.Result()
	fmt.Println(strings.Join(result.Net.Sentences(), "\n"))
	fmt.Println(result.Best, "after", result.Questions, "questions")
	// Output:
	// You prefer fish main, then steak
	// With fish you prefer white wine, then red
	// With steak you prefer red wine, then white
	// main=fish,wine=white after 4 questions
}
