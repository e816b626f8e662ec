package whyloop.eclipse;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Status;
import org.eclipse.jdt.core.IType;
import org.eclipse.jdt.ui.JavaUI;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.ui.console.IHyperlink;
import org.eclipse.ui.statushandlers.StatusManager;
import org.eclipse.ui.texteditor.ITextEditor;

/** Opens a line of a class through the Java tools, which know the source attachments of libraries. */
record TypeLink(IType type, int line) implements IHyperlink {

    @Override
    public void linkActivated() {
        try {
            if (JavaUI.openInEditor(type) instanceof ITextEditor editor) {
                IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
                if (line > 0 && line <= document.getNumberOfLines()) {
                    editor.selectAndReveal(document.getLineOffset(line - 1), 0);
                }
            }
        } catch (CoreException | BadLocationException e) {
            StatusManager.getManager().handle(Status.error("Cannot open " + type.getElementName(), e), StatusManager.SHOW);
        }
    }

    @Override
    public void linkEntered() {
        // The console changes the pointer.
    }

    @Override
    public void linkExited() {
        // The console changes it back.
    }
}
