salvo_library(profile SOURCES profile.cpp saved_file.cpp user_files.cpp PUBLIC salvo::support
              PRIVATE salvo::scene salvo::timing)
