package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gdpilot/runtime/install"
	"gdpilot/tools/project"
)

func init() { root.AddCommand(installCommand()) }

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install DIR",
		Short: "Put the addon in a project and enable it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, words []string) error {
			dir, err := project.Open(words[0])
			if err != nil {
				return err
			}
			if err := install.Install(dir); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Installed the addon in %s.\n", dir)
			return nil
		},
	}
}
