package elicit

import "iter"

func (l *Learner) probing(c *course) iter.Seq[swap] { return func(func(swap) bool) {} }
