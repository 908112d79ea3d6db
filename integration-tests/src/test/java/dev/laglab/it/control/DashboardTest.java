package dev.laglab.it.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laglab.it.Machine;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Drives the page in headless Chromium, and measures each change with traffic. */
class DashboardTest {
  private static final String MARKUP = "<b id=typed>A&B";

  private ChromeDriver browser;

  @Test
  void aTesterChangesTheLinkByHand() throws Exception {
    browser = chromium();
    try (Lab lab = new Lab().start("--token s3cret");
        Player player = lab.player()) {
      lab.headers = new String[] {"Authorization: Bearer s3cret"};
      String home = "http://127.0.0.1:" + lab.controlPort + "/";
      browser.get(home);
      until(() -> find("#token").isDisplayed());
      find("#token").sendKeys("s3cret", Keys.ENTER);
      until(() -> text("#command").contains("--to " + lab.target()));

      movesASlider(player);
      cutsAndRestores(lab, player);
      picksProfilesAndScenarios(lab, player);

      lab.ok("POST /routes", "{'name':'" + MARKUP + "','listen':0,'to':'" + lab.target() + "'}");
      lab.ok(
          "PUT /routes/default/scenario",
          "{'name':'" + MARKUP + "','steps':[{'at':'1h','rebind':true}]}");
      until(() -> text("#playing").startsWith(MARKUP) && text("#route").contains(MARKUP));
      assertThat(browser.findElements(By.id("typed"))).isEmpty();

      assertThat(
              (List<?>)
                  browser.executeScript(
                      "return performance.getEntriesByType('resource').map(entry => entry.name)"))
          .isNotEmpty()
          .allMatch(url -> url.toString().startsWith(home));
      assertThat(browser.manage().logs().get("browser").getAll())
          .extracting(LogEntry::getMessage)
          .allMatch(message -> message.matches(".*status of 40[01].*"));
      lab.proxy.stop();
      until(() -> text("#state").equals("the proxy does not answer"));
    } finally {
      browser.quit();
    }
  }

  private void movesASlider(Player player) throws Exception {
    assertThat(player.canBeat(100)).isTrue();
    find("#delay").sendKeys(Keys.ARROW_RIGHT.toString().repeat(10));
    until(() -> text("#command").contains("--delay 50ms"));
    assertThat(player.pingMs()).isGreaterThanOrEqualTo(100);
    assertThat(player.canBeat(150)).isTrue();
    until(() -> player.pingMs() > 0 && text("#up-delay").matches("(?s).*measured 50\\s+asked 50"));
    until(() -> text("#sessions").contains("127.0.0.1:" + player.port()));

    find("#setting").sendKeys("loss=0.02", Keys.ENTER);
    until(() -> text("#error").contains("0.02% or 2%"));
  }

  private void cutsAndRestores(Lab lab, Player player) throws Exception {
    find("#cut").click();
    until(() -> text("#state").equals("link cut"));
    player.send(1, 32);
    until(() -> lab.get("/routes/default").at("/up/dropped/outage").asInt() == 1);
    find("#cut").click();
    until(() -> text("#cut").equals("Cut the link"));
    assertThat(player.pingMs()).isGreaterThanOrEqualTo(100);
  }

  private void picksProfilesAndScenarios(Lab lab, Player player) throws Exception {
    find("#profile option[value=fiber]").click();
    until(() -> text("#command").contains("--delay 10ms --jitter 1ms"));
    find("#sessions option[value=satellite]").click();
    until(() -> lab.get("/routes/default/sessions/1").get("own_link").asBoolean());
    assertThat(player.pingMs()).isGreaterThanOrEqualTo(180);
    find("#scenario option[value=spikes]").click();
    find("#play").click();
    until(() -> text("#command").contains("--scenario spikes"));
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private String text(String selector) {
    return find(selector).getText();
  }

  private static void until(Callable<Boolean> condition) {
    Awaitility.await().pollInSameThread().atMost(Duration.ofSeconds(40)).until(condition);
  }

  private static ChromeDriver chromium() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Machine.program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1360,900");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium cannot use its sandbox as root.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "WARNING"));
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(new File(Machine.program("chromedriver")))
            .build(),
        options);
  }
}
