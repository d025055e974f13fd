package command

import "syscall"

// dieWithParent ends a test if sonde is killed with no chance to do so itself.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
