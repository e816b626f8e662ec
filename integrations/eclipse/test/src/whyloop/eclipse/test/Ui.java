package whyloop.eclipse.test;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;

/** Works the workbench's own widgets from another thread. */
final class Ui {

    private static final Duration PATIENCE = Duration.ofSeconds(120);

    interface Action {
        void run() throws Exception;
    }

    private Ui() {
    }

    static Display display() {
        return PlatformUI.getWorkbench().getDisplay();
    }

    static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    static <T> T get(Callable<T> question) throws Exception {
        FutureTask<T> task = new FutureTask<>(question);
        display().asyncExec(task);
        return task.get();
    }

    static void run(Action action) throws Exception {
        get(() -> {
            action.run();
            return null;
        });
    }

    /** Asks until the answer is neither null nor false. */
    static <T> T await(String what, Callable<T> question) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (Instant.now().isBefore(deadline)) {
            T answer = get(question);
            if (answer != null && !Boolean.FALSE.equals(answer)) {
                return answer;
            }
            Thread.sleep(200);
        }
        throw new AssertionError("gave up waiting for " + what);
    }

    /** Opens a menu and chooses an item, by its path of labels. Returns false while there is no such item. */
    static boolean choose(Menu menu, String... labels) {
        menu.notifyListeners(SWT.Show, new Event());
        MenuItem item = Arrays.stream(menu.getItems())
                .filter(candidate -> candidate.isEnabled() && candidate.getText().replace("&", "").startsWith(labels[0]))
                .findFirst().orElse(null);
        boolean chosen = item != null;
        if (chosen && labels.length > 1) {
            chosen = choose(item.getMenu(), Arrays.copyOfRange(labels, 1, labels.length));
        } else if (chosen) {
            item.setSelection(!item.getSelection());
            item.notifyListeners(SWT.Selection, new Event());
        }
        menu.notifyListeners(SWT.Hide, new Event());
        return chosen;
    }

    static Stream<Control> controls(Control parent) {
        Control[] children = parent instanceof Composite composite ? composite.getChildren() : new Control[0];
        return Stream.concat(Stream.of(parent), Arrays.stream(children).flatMap(Ui::controls));
    }

    static Path result(String name) {
        return Path.of(System.getProperty("whyloop.results"), name);
    }

    static void screenshot(String name) throws Exception {
        Thread.sleep(1000); // only for the picture: no check waits on it
        run(() -> {
            Image image = new Image(display(), display().getBounds().width, display().getBounds().height);
            GC screen = new GC(display());
            screen.copyArea(image, 0, 0);
            ImageLoader loader = new ImageLoader();
            loader.data = new ImageData[] {image.getImageData()};
            loader.save(result(name + ".png").toString(), SWT.IMAGE_PNG);
            screen.dispose();
            image.dispose();
        });
    }
}
