#include "support/text.hpp"

#include <gtest/gtest.h>

#include "helpers/scratch.hpp"

namespace salvo {
namespace {

TEST(Text, EveryUsualEncodingReadsAsUtf8) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBF"
                        "café\r\nx\r"),
            "café\nx\n");
  EXPECT_EQ(decode_text("caf\xE9 \x80\n"), "café €\n");
  EXPECT_EQ(decode_text(test::utf16le("caf\xE9\r\n")), "café\n");
  EXPECT_EQ(decode_text(std::string("\xFE\xFF\0a\0b", 6)), "ab");
}

TEST(Text, OneLetterIsEnoughToTellUtf8) {
  for (const std::string name : {"é", "café", "Château", "µs", "5 m²", "Bob’s", "東", "café 😀"}) {
    EXPECT_EQ(decode_text(name), name);
    const std::string scene = "format = 1\nname = '" + name + "'\n";
    EXPECT_EQ(decode_text(scene), scene);
  }
}

TEST(Text, ATinyWindows1252FileReads) {
  EXPECT_EQ(decode_text("caf\xE9"), "café");
  EXPECT_EQ(decode_text("name = 'Gr\xF6\xDF"
                        "e'"),
            "name = 'Größe'");
  EXPECT_EQ(decode_text("# Bob\x92s \x93tower\x94 \x96 90\xB0"), "# Bob’s “tower” – 90°");
}

TEST(Text, AStrayByteInUtf8IsALetterOfWindows1252AndGarblesNothing) {
  EXPECT_EQ(decode_text("name = 'café'\n# \xE9 \n# Осада\n"), "name = 'café'\n# é \n# Осада\n");
  EXPECT_EQ(decode_text("# Bob\x92s\nname = 'café'\n"), "# Bob’s\nname = 'café'\n");
}

TEST(Text, AnEmojiDoesNotHideUtf8) {
  for (const std::string text : {"# 😀\n", "# 😀\nname = 'café'\n", "name = '🚀 Décollage à Köln'\n"})
    EXPECT_EQ(decode_text(text), text);
}

TEST(Text, ALongFileIsConvertedToItsEnd) {
  const std::string ascii = std::string(200'000, 'x') + "\n";
  EXPECT_EQ(decode_text(ascii + "caf\xE9\n" + ascii), ascii + "café\n" + ascii);
  EXPECT_EQ(decode_text("é\n\xFF" + ascii + "\xFF" + ascii), "é\nÿ" + ascii + "ÿ" + ascii);
  EXPECT_EQ(decode_text(test::utf16le(ascii)), ascii);
}

TEST(Text, QuotedTextCannotControlTheTerminal) {
  EXPECT_EQ(printable("a\x1B[2J\nb"), "a?[2J?b");
  EXPECT_LT(printable(std::string(1000, 'x')).size(), 70U);
}

TEST(Text, EveryShortNameReadsFromWindows1252) {
  for (const auto& [bytes, name] :
       std::initializer_list<std::pair<const char*, const char*>>{{"Don\x92t shoot", "Don’t shoot"},
                                                                  {"El Ni\xF1o", "El Niño"},
                                                                  {"\xDE\xF3r", "Þór"},
                                                                  {"S\xE3o Jo\xE3o", "São João"},
                                                                  {"\x8Cuvre", "Œuvre"},
                                                                  {"\xC6r\xF8", "Ærø"},
                                                                  {"5\xA0\x80", "5\u00A0€"},
                                                                  {"\xBFQu\xE9?", "¿Qué?"},
                                                                  {"\xE0 la\x85", "à la…"},
                                                                  {"\x8Akoda\x99", "Škoda™"}}) {
    EXPECT_EQ(decode_text(std::string("format = 1\r\nname = '") + bytes + "'\r\n"),
              std::string("format = 1\nname = '") + name + "'\n");
  }
}

TEST(Text, EnglishProseDoesNotHideUtf8) {
  const std::string text =
      "# This is the level that we have made for the testing of the cannon and the tower, and it "
      "is one of the best that there is in the game.\nname = 'café'\n";
  EXPECT_EQ(decode_text(text), text);
}

TEST(Text, Utf32Reads) {
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\0\0\xE9\0\0\0", 8)), "é");
}

}  // namespace
}  // namespace salvo
