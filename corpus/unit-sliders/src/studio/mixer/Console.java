package studio.mixer;

import javax.swing.DefaultBoundedRangeModel;

public class Console {

    public static void main(String[] args) {
        DefaultBoundedRangeModel left = fader();
        DefaultBoundedRangeModel right = fader();
        link(left, right);
        left.setValue(10);
    }

    private static DefaultBoundedRangeModel fader() {
        return new DefaultBoundedRangeModel(0, 0, 0, Integer.MAX_VALUE);
    }

    private static void link(DefaultBoundedRangeModel left, DefaultBoundedRangeModel right) {
        left.addChangeListener(e -> right.setValue(left.getValue() + 1));
        right.addChangeListener(e -> left.setValue(right.getValue() + 1));
    }
}
