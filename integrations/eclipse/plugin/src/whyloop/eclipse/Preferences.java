package whyloop.eclipse;

import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.jface.preference.FileFieldEditor;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.eclipse.ui.preferences.ScopedPreferenceStore;

/** Where the binary is. No project's settings are read, so a project cannot choose the program that runs. */
public final class Preferences extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {

    private static final String NODE = "whyloop.eclipse";
    private static final String PROGRAM = "program";

    public Preferences() {
        super(GRID);
    }

    static String program() {
        String path = Platform.getPreferencesService().getString(NODE, PROGRAM, "", null);
        return path.isBlank() ? "whyloop" : path;
    }

    @Override
    public void init(IWorkbench workbench) {
        setPreferenceStore(new ScopedPreferenceStore(InstanceScope.INSTANCE, NODE));
        setDescription("Leave this empty to look for whyloop on the PATH.");
    }

    @Override
    protected void createFieldEditors() {
        addField(new FileFieldEditor(PROGRAM, "&Program:", true, getFieldEditorParent()));
    }
}
