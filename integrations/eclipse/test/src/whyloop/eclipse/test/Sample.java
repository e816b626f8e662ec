package whyloop.eclipse.test;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.launching.IJavaLaunchConfigurationConstants;
import org.eclipse.jdt.launching.JavaRuntime;

/** A program of the corpus as a Java project of the workspace. */
record Sample(IProject project, String main) {

    static Path corpus(String path) {
        return Path.of(System.getProperty("whyloop.corpus"), path);
    }

    static Sample create(String name, String main) throws Exception {
        IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject(name);
        project.create(null);
        project.open(null);
        Path sources = corpus(name + "/src");
        try (Stream<Path> paths = Files.walk(sources)) {
            for (Path path : paths.toList()) {
                Files.copy(path, project.getLocation().toPath().resolve(sources.getParent().relativize(path)));
            }
        }
        project.refreshLocal(IResource.DEPTH_INFINITE, null);

        IProjectDescription description = project.getDescription();
        description.setNatureIds(new String[] {JavaCore.NATURE_ID});
        project.setDescription(description, null);
        IClasspathEntry[] classPath = {
            JavaCore.newSourceEntry(project.getFullPath().append("src")), JavaRuntime.getDefaultJREContainerEntry(),
        };
        JavaCore.create(project).setRawClasspath(classPath, project.getFullPath().append("bin"), null);
        project.build(IncrementalProjectBuilder.FULL_BUILD, null);
        return new Sample(project, main);
    }

    ILaunch launch(String mode) throws CoreException {
        ILaunchConfigurationWorkingCopy configuration = DebugPlugin.getDefault().getLaunchManager()
                .getLaunchConfigurationType(IJavaLaunchConfigurationConstants.ID_JAVA_APPLICATION)
                .newInstance(null, project.getName());
        configuration.setAttribute(IJavaLaunchConfigurationConstants.ATTR_PROJECT_NAME, project.getName());
        configuration.setAttribute(IJavaLaunchConfigurationConstants.ATTR_MAIN_TYPE_NAME, main);
        configuration.setAttribute(IJavaLaunchConfigurationConstants.ATTR_VM_ARGUMENTS, "-Xss160k");
        return configuration.doSave().launch(mode, null);
    }
}
