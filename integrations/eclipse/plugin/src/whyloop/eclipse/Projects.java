package whyloop.eclipse;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.IType;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.launching.JavaRuntime;

/** Tells whyloop where the workspace's sources and classes are. */
final class Projects {

    /** Windows takes a command line of 32,767 characters. A project's own classes come first on its path. */
    private static final int MOST_CHARACTERS = 30_000;

    private Projects() {
    }

    /** Covers the launched project and those that it needs, or every Java project where the launch names none. */
    static List<String> arguments(ILaunch launch) throws CoreException {
        Set<IJavaProject> projects = projectsOf(launch);
        Set<String> arguments = new LinkedHashSet<>();
        for (IJavaProject project : projects) {
            IPath location = project.getProject().getLocation();
            if (location != null) {
                arguments.add("--source=" + location.toOSString());
            }
        }
        for (IJavaProject project : projects) {
            for (String entry : JavaRuntime.computeDefaultRuntimeClassPath(project)) {
                if (new File(entry).exists()) {
                    arguments.add("--classpath=" + entry);
                }
            }
        }
        return thatFit(arguments);
    }

    /** Returns the top-level class around a class of a trace, or null. */
    static IType findType(String name) throws CoreException {
        for (IJavaProject project : projectsOf(null)) {
            IType type = project.findType(name.replaceFirst("\\$.*", ""));
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    private static Set<IJavaProject> projectsOf(ILaunch launch) throws CoreException {
        ILaunchConfiguration configuration = launch == null ? null : launch.getLaunchConfiguration();
        IJavaProject launched = configuration == null ? null : JavaRuntime.getJavaProject(configuration);
        Set<IJavaProject> projects = new LinkedHashSet<>();
        if (launched == null) {
            IWorkspaceRoot workspace = ResourcesPlugin.getWorkspace().getRoot();
            projects.addAll(List.of(JavaCore.create(workspace).getJavaProjects()));
        } else {
            addWithRequired(launched, projects);
        }
        return projects;
    }

    private static void addWithRequired(IJavaProject project, Set<IJavaProject> projects) throws CoreException {
        if (project.exists() && projects.add(project)) {
            for (String name : project.getRequiredProjectNames()) {
                addWithRequired(project.getJavaModel().getJavaProject(name), projects);
            }
        }
    }

    private static List<String> thatFit(Set<String> arguments) {
        List<String> kept = new ArrayList<>();
        int characters = 0;
        for (String argument : arguments) {
            characters += argument.length() + " \"\"".length();
            if (characters > MOST_CHARACTERS) {
                break;
            }
            kept.add(argument);
        }
        return kept;
    }
}
