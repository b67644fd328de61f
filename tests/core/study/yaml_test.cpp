#include <gmock/gmock.h>

#include "metahill/study/json_forms.hpp"
#include "metahill/study/reference.hpp"
#include "metahill/study/values.hpp"
#include "tests/core/study/studies.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

std::string title_in(const std::string& text, const Texts& overrides = {}) {
  return parse_study(with_learner("hebb") + text, "s.yaml", overrides).title;
}

TEST(Yaml, QuotedTextMayWrap) {
  EXPECT_EQ(title_in("title: 'It''s long: so\n  long: it wraps'\n"), "It's long: so long: it wraps");
  EXPECT_EQ(title_in("title: \"M\\xFCller: \\\"a\\\"\\\n  \\ b: c\"\n"), "Müller: \"a\" b: c");
  EXPECT_EQ(parse_study(with_learner("type: hebb\n    title: 'a: b\n      c: d'")).learners[0].title,
            "a: b c: d");
}

TEST(Yaml, AnUnclosedQuoteSwallowsNoKey) {
  for (const char* text :
       {"title: \"open\n", "title: \"open\nseeds: 5\nabout: shut\"\n", "title: 'it''s\n  seeds\n"})
    EXPECT_THAT(complaint(with_learner("hebb") + text),
                HasSubstr("s.yaml:4: cannot read the YAML: this quote is not closed"))
        << text;
  EXPECT_THAT(complaint(with_learner("type: hebb\n    title: \"a\n    name: b\"")), HasSubstr("not closed"));
}

TEST(Yaml, AQuestionMarkIsText) {
  EXPECT_EQ(parse_study("{title: why? or not ?, environments: trunk, learners: hebb}").title,
            "why? or not ?");
  EXPECT_EQ(title_in("? title\n: why?"), "why?");
}

TEST(Yaml, AnUnknownTagIsRefused) {
  EXPECT_THAT(complaint(with_learner("hebb") + "title: !include x"),
              HasSubstr("s.yaml:4: cannot read the YAML: a study knows no tag '!include'"));
  EXPECT_THAT(complaint("environments: !set [trunk]\nlearners: hebb"), HasSubstr("no tag '!set'"));
  EXPECT_EQ(title_in("title: !!str 3"), "3");
}

TEST(Yaml, TrueIsAChoiceInAnySpelling) {
  const Parameter header = Parameter::choice("header", {"auto", "true", "false"}, "");
  EXPECT_EQ(to_text(option_value("True", header)), "true");
  EXPECT_EQ(to_text(option_value("no", header)), "false");
  EXPECT_THROW(std::ignore = option_value("yes", Parameter::choice("rule", {"plain"}, "")), InputError);
  EXPECT_THAT(Json::parse(schema_json()).dump(), HasSubstr(R"("enum":["auto","true","false",true,false])"));
}

TEST(Overrides, TakeUnquotedTextAsItStands) {
  for (const std::string text : {"Run #2", "Part 1: why?", "[draft] a, b", "null", "*x", "a=b"})
    EXPECT_EQ(title_in("", {"title=" + text}), text);
  EXPECT_EQ(title_in("", {"title='a # b'"}), "a # b");
}

TEST(Overrides, FindNamesWithDotsAndSigns) {
  const Plan plan = parse_study(
      "environments: [{type: landmark, name: grid v1.5, max_steps: {sweep: [99]}}]\n"
      "learners: [{type: hebb, name: hebb v1}, {type: hebb, name: hebb v1.2}, {type: hebb, name: 'B&S, "
      "η=0.1'}]",
      "s.yaml",
      {"hebb v1.2.noise=0.3", "learners.B&S, η=0.1.noise=0.4", "grid v1.5.episodes=7",
       "hebb v1.per_environment.grid v1.5[max_steps=99].noise=0.2"});
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("noise"), 0.2F);
  EXPECT_EQ(plan.cells[1].job.learner.parameters.real("noise"), 0.3F);
  EXPECT_EQ(plan.cells[2].job.learner.parameters.real("noise"), 0.4F);
  EXPECT_EQ(plan.cells[0].job.episodes, 7);
}

}  // namespace
}  // namespace metahill::testing
