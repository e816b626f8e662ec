package cn.yunhe.mall.util;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

class BeanKit {

    static Object deepCopy(Object source) throws Exception {
        if (source == null) {
            return null;
        }
        if (source instanceof List<?> list) {
            return copyList(list);
        }
        Object target = source.getClass().getConstructor().newInstance();
        copyFields(source, target);
        return target;
    }

    private static void copyFields(Object source, Object target) throws Exception {
        for (Field field : source.getClass().getFields()) {
            field.set(target, deepCopy(field.get(source)));
        }
    }

    private static List<Object> copyList(List<?> list) throws Exception {
        List<Object> out = new ArrayList<>();
        for (Object item : list) {
            out.add(deepCopy(item));
        }
        return out;
    }
}
