package cn.yunhe.mall.util;

public class Demo {

    public static void main(String[] args) throws Exception {
        Menu root = new Menu();
        Menu child = new Menu();
        child.parent = root;
        root.children.add(child);
        BeanKit.deepCopy(root);
    }
}
