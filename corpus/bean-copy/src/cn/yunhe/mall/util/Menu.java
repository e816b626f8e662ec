package cn.yunhe.mall.util;

import java.util.ArrayList;
import java.util.List;

public class Menu {

    public Menu parent;
    public List<Menu> children = new ArrayList<>();
}
