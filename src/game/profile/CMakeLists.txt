salvo_library(profile SOURCES backup.cpp profile.cpp saved_file.cpp store.cpp user_files.cpp
              PUBLIC salvo::support PRIVATE salvo::scene salvo::timing)
