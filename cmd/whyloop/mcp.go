package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/whyloop/whyloop/internal/mcp"
)

func newMCPCommand(s streams) *cobra.Command {
	var flags detectorFlags
	cmd := &cobra.Command{
		Use:   "mcp [flags] [DIR]...",
		Short: "Serve diagnoses to a coding assistant",
		Long: `Run a Model Context Protocol server on standard input and output, with the tools
diagnose and explain. It reads only under the given directories, and runs no
command. The default is the working directory, unless that is the root or your
home directory: then it takes only text.`,
		Example: "  claude mcp add whyloop -- whyloop mcp\n  whyloop mcp ~/shop /var/log/shop",
		RunE: func(cmd *cobra.Command, dirs []string) error {
			detector, err := flags.open()
			if err != nil {
				return err
			}
			if len(dirs) == 0 && inProject() {
				dirs = []string{"."}
			}
			server, err := mcp.New(detector, dirs)
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), currentVersion(), s.in, s.out)
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	flags.register(cmd.Flags())
	return cmd
}

// inProject is false where desktop programs start their servers, since nobody chose to share all of that.
func inProject() bool {
	dir, err := os.Getwd()
	if err != nil || dir == filepath.Dir(dir) {
		return false
	}
	home, _ := os.UserHomeDir() // without one, it is not the working directory
	homeInfo, homeErr := os.Stat(home)
	here, err := os.Stat(dir)
	return err == nil && (homeErr != nil || !os.SameFile(here, homeInfo))
}
