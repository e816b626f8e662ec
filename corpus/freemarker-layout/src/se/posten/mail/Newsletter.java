package se.posten.mail;

import freemarker.cache.StringTemplateLoader;
import freemarker.template.Configuration;
import java.io.StringWriter;
import java.util.Map;

public class Newsletter {

    public static void main(String[] args) throws Exception {
        StringTemplateLoader templates = new StringTemplateLoader();
        templates.putTemplate("page", "Hej <#include 'layout'>");
        templates.putTemplate("layout", "Header <#include 'page'>");
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_23);
        configuration.setTemplateLoader(templates);
        configuration.getTemplate("page").process(Map.of(), new StringWriter());
    }
}
